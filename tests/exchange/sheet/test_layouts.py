"""One game, as different families would lay it out. A slash ends a row."""

import pytest

from scorekeeper.rummy.errors import InputError
from scorekeeper.rummy.game.standings import standings
from tests.exchange.sheet.sheets import every_ending, parse_sheet, read, result

TOTALS = {"Ann": 175, "Bob": 75}  # 60, 35, 80 and 40, -20, 55

CLEAR = {
    "running totals after all the points": (
        "Hand,Ann,Bob,Ann so far,Bob so far / 1,60,40,60,40 / 2,35,-20,95,20 / 3,80,55,175,75"
    ),
    "running totals with no headings": "Ann,,Bob, / 60,60,40,40 / 35,95,-20,20 / 80,175,55,75",
    "running totals under the same names": (
        "Ann,Ann,Bob,Bob / 60,60,40,40 / 35,95,-20,20 / 80,175,55,75"
    ),
    "running totals all called Total": (
        "Round,Ann,Total,Bob,Total / 1,60,60,40,40 / 2,35,95,-20,20 / 3,80,175,55,75"
    ),
    "running totals, and a total row under both": (
        "Hand,Ann,Σ,Bob,Σ / 1,60,60,40,40 / 2,35,95,-20,20 / 3,80,175,55,75 / Total,175,175,75,75"
    ),
    "running totals that start in the second hand": (
        "Hand,Ann,Total,Bob,Total / 1,60,,40, / 2,35,95,-20,20 / 3,80,175,55,75"
    ),
    "running totals, newest first": (
        "Hand,Ann,Ann total,Bob,Bob total / 3,80,175,55,75 / 2,35,95,-20,20 / 1,60,60,40,40"
    ),
    "one hand beside its running totals": "Hand,Ann,Ann total,Bob,Bob total / 1,175,175,75,75",
    "each row's sum": "Hand,Ann,Bob,Total / 1,60,40,100 / 2,35,-20,15 / 3,80,55,135",
    "each row's sum, and a total row": (
        "Hand,Ann,Bob,Total / 1,60,40,100 / 2,35,-20,15 / 3,80,55,135 / Total,175,75,250"
    ),
    "the margin": "Hand,Ann,Bob,Margin / 1,60,40,20 / 2,35,-20,55 / 3,80,55,25",
    "on its side, with a total column": "Player,1,2,3,Total / Ann,60,35,80,175 / Bob,40,-20,55,75",
    "on its side, under a title": "Rummy,2024 / ,R1,R2,R3 / Ann,60,35,80 / Bob,40,-20,55",
    "on its side, with bare numbers": ",1,2,3 / Ann,60,35,80 / Bob,40,-20,55",
    "on its side, total first": "Name,Total,1st,2nd,3rd / Ann,175,60,35,80 / Bob,75,40,-20,55",
    "numbered seats above the names": ",1,2 / Hand,Ann,Bob / 1,60,40 / 2,35,-20 / 3,80,55",
    "on its side, with a dealer row": (
        "Round,1,2,3 / Dealer,Ann,Bob,Ann / Ann,60,35,80 / Bob,40,-20,55"
    ),
    "on its side, with a rank": ",1,2,3,Total,Rank / Ann,60,35,80,175,1 / Bob,40,-20,55,75,2",
    "on its side, by rank": "Rank,Name,1,2,3 / 1,Ann,60,35,80 / 2,Bob,40,-20,55",
    "a hand added on a phone": "Hand\tAnn\tBob / 1\t60\t40 / 2\t35\t-20 / 3, 80, 55",
    "a hand added with spaces": "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / 3: 80 55",
    "on its side, by seat": "Seat,Who's who,R1,R2,R3 / 1,Ann,60,35,80 / 2,Bob,40,-20,55",
    "on its side, with the names last": "R3,R2,R1,Name / 80,35,60,Ann / 55,-20,40,Bob",
    "dashes under the names": "Hand,Ann,Bob / -,-,- / 1,60,40 / 2,35,-20 / 3,80,55",
    **{
        f"a column headed {heading} beside numbered hands": (
            f"Hand,{heading},Ann,Bob / 1,Ann,60,40 / 2,Bob,35,-20 / 3,Cy,80,55"
        )
        for heading in ("Dealer", "Dealt by", "Who went out", "Where")
    },
    "a different remark on each row": "Ann,Bob,Notes / 60,40,close / 35,-20,ouch / 80,55,phew",
    "seats over the names, and totals on top": (
        ",1,2 / ,Ann,Bob / Total,175,75 / 1,60,40 / 2,35,-20 / 3,80,55"
    ),
    "the dealer first": "Dealer,Ann,Bob / Ann,60,40 / Bob,35,-20 / Ann,80,55",
    "dates and times": (
        "When,At,Ann,Bob / 2024-03-06,20:15,60,40 / 6 Mar 2024,20:40,35,-20 / 6.3.24,9:05,80,55"
    ),
    "a game's number on every row": "Game,Hand,Ann,Bob / ,1,60,40 / ,2,35,-20 / ,3,80,55",
    "an index from a data frame": ",Ann,Bob / 0,60,40 / 1,35,-20 / 2,80,55",
    "hands in another language": "Runde;Ann;Bob / Runde 1;60;40 / Runde 2;35;-20 / Runde 3;80;55",
    "summaries below": (
        "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / 3,80,55 / Total,175,75 / Average,58.33,25"
        " / Best hand,80,55 / Rank,1,2 / To go,325,425"
    ),
    "totals on top and below": (
        "Hand,Ann,Bob / Total,175,75 / 1,60,40 / 2,35,-20 / 3,80,55 / Total,175,75"
    ),
    "a total after every hand": (
        "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / Total,95,20 / 3,80,55 / Total,175,75"
    ),
    "the names on a second page": "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / Hand,Ann,Bob / 3,80,55",
    "the word Total on a line of its own": "Ann,Bob / 60,40 / 35,-20 / 80,55 / Total / 175,75",
    "a table in Markdown": (
        "| Hand | Ann | Bob | / |---|--:|--:| / | 1 | 60 | 40 | / | 2 | 35 | -20 |"
        " / | 3 | 80 | 55 |"
    ),
    "lined up with spaces": (
        "Rummy 500 / Hand   Ann   Bob / ---------------- / 1       60    40 / 2       35   -20"
        " / 3       80    55 / Total  175    75"
    ),
    "a note beside hands that add up": (
        "Hand,Ann,Bob,Notes / 1,60,40,so close / 2,35,-20 / 3,80,55 / Total,175,75"
    ),
    "hands in words, under seats": ",1,2 / Hand,Ann,Bob / I,60,40 / II,35,-20 / III,80,55",
    "hands in words": "Round,Ann,Bob / One,60,40 / Two,35,-20 / Three,80,55",
    "hands by weekday": "Round,Ann,Bob / Mon,60,40 / Tue,35,-20 / Wed,80,55",
    "who went out of the only hand": "Ann,Bob,Went out / 175,75,Ann",
    "who dealt, in another language": "Ann,Bob,Geber / 140,95,Ann / 35,-20,Bob",
    "two lines of headings": (
        ",Ann,,Bob, / Hand,Score,Total,Score,Total / 1,60,60,40,40 / 2,35,95,-20,20"
        " / 3,80,175,55,75"
    ),
    "a word after each name": "Ann’s score,Bob’s score / 60,40 / 35,-20 / 80,55",
    "a word before each name": "Points (Ann),Points (Bob) / 60,40 / 35,-20 / 80,55",
    "Hand and Total after each name": (
        "Round,Ann hand,Ann total,Bob hand,Bob total / 1,140,140,95,95 / 2,35,175,-20,75"
    ),
    "plus and minus": "Ann +,Ann -,Bob +,Bob - / 150,10,110,-15 / 35,,20,40",
    "melded, in hand and their difference": (
        ",Ann,,,Bob,, / Hand,Meld,Hand,Net,Meld,Hand,Net / 1,150,10,140,95,0,95"
        " / 2,35,0,35,20,40,-20 / Total,,,175,,,75"
    ),
    "running totals with a total row": "Hand,Ann,Bob / 1,60,40 / 2,95,20 / 3,175,75 / Total,175,75",
    "colons after the names": "Ann: Bob: / 60 40 / 35 -20 / 80 55",
    "a date where it changes": "Date,Ann,Bob / 4 Mar 2019,60,40 / ,35,-20 / ,80,55",
    "a hand column, and one name and the other": "Hand Ann V Bob / 1 60 40 / 2 35 -20 / 3 80 55",
    "an empty bullet": "Ann, Bob / • 60, 40 / • 35, -20 / • 80, 55 / •",
    "a numbered list": "Ann, Bob / 1. 60, 40 / 2) 35, -20 / 3. 80, 55",
    "a list with bullets": "Ann, Bob / • 60, 40 / • 35, -20 / • 80, 55",
    "one name and the other": "Ann and Bob / 1. 60 40 / 2. 35 -20 / 3. 80 55",
    "one name against the other": "Ann vs Bob / 60 40 / 35 -20 / 80 55",
    "numbered, one name against the other": "Ann v Bob / 1. 60 40 / 2. 35 -20 / 3. 80 55",
    "each hand's winner": "Ann,Bob,Winner / 60,40,Ann / 35,-20,Ann / 80,55,Ann",
    "sums": "Ann,Bob / 45+15,4×10 / 50-10-5,5−25 / 30-10-15+75,25 + 30 = 55",
    "a colon after each label": "Ann, Bob / Hand 1: 140, 95 / Hand 2: 35, -20 / Total: 175, 75",
    "a best hand that is the best": "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / 3,80,55 / Best,80,55",
    "a dealer called Max, whom the total counts": (
        "Dealer,Ann,Bob / Max,60,40 / Al,35,-20 / Al,80,55 / Total,175,75"
    ),
    "a subtotal that the total leaves out": (
        "Ann,Bob / 60,40 / 35,-20 / 95,20 / 80,55 / Total,175,75"
    ),
    "a penalty": "Hand,Ann,Bob / 1,60,40 / 2,45,-20 / Misdeal,-10,- / 3,80,55",
}

# Each needs a question.
DOUBTFUL = {
    "a number among the notes": "Ann,Bob,Notes / 60,40,7 / 35,-20,ouch / 80,55,final",
    "on its side, with notes": ",R1,R2,R3,Notes / Ann,60,35,80,on form / Bob,40,-20,55,tired",
    "totals in brackets": "Ann,Bob / 60,40 / 35,-20 / (95),(20) / 80,55 / (175),(75)",
    "a list with dashes": "Ann, Bob / - 60, 40 / - 35, -20 / - 80, 55",
    "a stale total on top": "Ann,Bob / 95,20 / 60,40 / 35,-20 / 80,55",
    "a wrong total on top, ruled off": "Ann,Bob / 190,70 / ---,--- / 60,40 / 35,-20 / 80,55",
    "an unused column of a template": "Ann,Bob,Player 3 / 60,40,0 / 35,-20,0 / 80,55,0",
    "on its side, by place": "Place,Name,1,2,3 / 1,Ann,60,35,80 / 2,Bob,40,-20,55",
    "zeros for someone away": "Hand,Ann,Bob,Cy / 1,60,40,0 / 2,115,35,0 / Total,175,75,0",
    "sums that carry on": "Ann,Bob / 60,110 / 60+35,110-70 / 95+80,40+35",
    "a line each, with dashes": "Ann - 60, 35, 80 / Bob- 40, -20, 55",
    "one column's total": "Ann,Bob / 60,40 / 35,-20 / 80,55 / 175,",
    "a dash before each second score": "Ann Bob / 60 -40 / 95 -20 / 175 -75",
    "a skipped number": "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / 4,80,55",
    "a mark after a name": "Ann*,Bob (dealer) / 60,40 / 35,-20 / 80,55",
    "totals after the names": "Ann 175,Bob: 75 / 60,40 / 35,-20 / 80,55",
    "a row of seats": "Rummy,Ann,Bob / Seat,1,2 / Ann,60,40 / Bob,35,-20 / Ann,80,55",
    "seats over the names, beside dealers": (
        ",,1,2 / ,Dealer,Ann,Bob / 1,Ann,60,40 / 2,Bob,35,-20 / 3,Cy,80,55"
    ),
    "a row of seats in a margin": ",Seat,1,2 / ,Hand,Ann,Bob / ,1,60,40 / ,2,35,-20 / ,3,80,55",
    "a year": "Jahr,Ann,Bob / 2024,60,40 / 2024,35,-20 / 2024,80,55",
    "a date in digits": "Tag,Ann,Bob / 20240306,60,40 / 20240313,35,-20 / 20240320,80,55",
    "on its side, with a dealer row and a blank corner": (
        ",1,2,3 / Dealer,Ann,Bob,Ann / Ann,60,35,80 / Bob,40,-20,55"
    ),
    **{
        f"on its side, with bare numbers over a row headed “{label}”": (
            f",1,2,3 / {label},Ann,Bob,Cy / Ann,60,35,80 / Bob,40,-20,55"
        )
        for label in ("Dealer:", "Dealers", "Deal", "Dealt by", "Went out", "Winner", "Geber", "")
    },
    "on its side, with the dealers over bare numbers": (
        "Dealer,A,B,C / ,1,2,3 / Ann,60,35,80 / Bob,40,-20,55"
    ),
    "the seat that dealt": "Ann,Bob,Dealt by / 60,40,7 / 35,-20,2 / 80,55,4",
    "the dealer's seat": "Ann,Bob,Geber / 60,40,1 / 35,-20,2 / 80,55,1",
    "cards left": "Hand,Ann,Bob,Cards left / 1,60,40,31 / 2,35,-20,25 / 3,80,55,40",
    "a bonus that is added up": (
        "Hand,Ann,Bob,Bonus / 1,60,40,25 / 2,35,-20,0 / 3,80,55,25 / Total,175,75,50"
    ),
    "one game's number": "Game,Hand,Ann,Bob / 7,1,60,40 / 7,2,35,-20 / 7,3,80,55",
    "ids with gaps": "Ref,Ann,Bob / 201,60,40 / 202,35,-20 / 205,80,55",
    "a sum in another language": "Ann,Bob,Razem / 60,40,100 / 35,-20,15 / 80,55,135",
    "a gap in another language": "Ann,Bob,Écart / 60,40,20 / 35,-20,55 / 80,55,25",
    "the lead so far": "Ann,Bob,Abstand / 60,40,20 / 35,-20,75 / 80,55,100",
    "the best of each hand": "Ann,Bob,Top / 60,40,60 / 35,-20,35 / 80,55,80",
    "what the leader still needs": "Ann,Bob,Fehlt / 60,40,440 / 35,-20,405 / 80,55,325",
    "a running total that starts at 0": "Ann,Bob,A / 0,40,0 / 95,-20,95 / 80,55,175",
    "a slip in a running total": "Ann,A,Bob,B / 60,60,40,40 / 35,95,-20,20 / 80,185,55,75",
    "sides under the names": ",Ann,Bob / Round,We,They / 1,60,40 / 2,35,-20 / 3,80,55",
    "a note of two lines": 'Hand,Ann,Bob,Notes / 1,60,40,"close,\nvery" / 2,35,-20 / 3,80,55',
    "a title of two words": "Christmas,Leeds / Ann,Bob / 60,40 / 35,-20 / 80,55",
    "on its side, with no headings": "Ann,60,35,80 / Bob,40,-20,55",
    "on its side, under a title with no headings": "Rummy night / Ann 60 35 80 / Bob 40 -20 55",
    "on its side, by day": "Name,Mon,Tue,Wed / Ann,60,35,80 / Bob,40,-20,55",
    "on its side, by date": ",6/3/24,7/3/24,8/3/24 / Ann,60,35,80 / Bob,40,-20,55",
    "on its side, by seat and day": "No,Player,Mon,Tue,Wed / 1,Ann,60,35,80 / 2,Bob,40,-20,55",
    "only the final scores": "Name,Score / Ann,175 / Bob,75",
    "hands named in words": ",Ann,Bob / Threes,60,40 / Fours,35,-20 / Fives,80,55",
    "running totals": "Ann,Bob / 60,40 / 95,20 / 175,75",
    "running totals, as the headings say": "Ann total,Bob total / 160,140 / 175,75",
    "a player whose scores are words": "Ann,Bob,Cy / 60,40,Drop / 35,-20,Drop / 80,55,Drop",
    "a dealer called Max": "Dealer,Ann,Bob / Max,60,40 / Al,35,-20 / Al,80,55",
    "a row of wins": "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / 3,80,55 / Wins,3,0",
    "a column headed No that counts nothing": "No,Ann,Bob / 20,60,40 / 45,35,-20 / 70,80,55",
    "a line each, unfinished": "Ann: 60, 35, 80 / Bob:40, -20, 55",
    "a total under the hand numbers too": "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / 3,80,55 / 6,175,75",
    "a total under each hand, as on paper": "Ann,Bob / 60,40 / 35,-20 / 95,20 / 80,55 / 175,75",
    "a mean in another language": ",Ann,Bob / ,60,40 / ,35,-20 / ,80,55 / Schnitt,58,25",
    "a slip in the total": "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / 3,80,55 / Total,175,85",
    "big slips in an unnamed total": "Ann,Bob / 60,40 / 35,-20 / 40,25 / 40,30 / 215,75",
    "a total that misses a hand": "Ann,Bob / 60,40 / 35,-20 / 80,55 / 115,35",
    "a wrong total under a ruled line": "Ann,Bob / 60,40 / 35,-20 / 80,55 / ---,--- / 105,30",
    "a slip in an unnamed total": "Ann,Bob / 60,40 / 35,-20 / 80,55 / 175,85",
    "only the winner scores": "Ann,Bob / 60, / ,75 / 115,",
    "words between hands": "Ann,Bob / 60,40 / after tea / 35,-20 / 80,55",
    "a column with no name": "Ann,Bob, / 60,40,17 / 35,-20,44 / 80,55,31",
    "a foreign total on top": "Hand,Ann,Bob / Suma,175,75 / 1,60,40 / 2,35,-20 / 3,80,55",
    "an unnamed total on top": "Ann,Bob / 175,75 / 60,40 / 35,-20 / 80,55",
}

SEVERAL_GAMES = {
    "hand numbers start again": "Hand,Ann,Bob / 1,60,40 / 2,35,-20 / 1,80,55",
    "the names again": "Ann,Bob / 60,40 / Ann,Bob / 80,55",
    "other names": "Ann,Bob / 60,40 / 35,-20 / Cy,Dee / 80,55",
    "other names over a hand column": "Hand,Ann,Bob / 1,60,40 / Hand,Cy,Dee / 1,80,55",
    "a heading for each": "Ann,Bob / Game 1 / 60,40 / Game 2 / 80,55",
    "a heading and names for each": "Game 1 / Ann,Bob / 60,40 / Game 2 / Ann,Bob / 80,55",
    "a total for each": "Hand,Ann,Bob / ,60,40 / Total,60,40 / ,80,55 / Total,80,55",
    "a column of games": "Game,Hand,Ann,Bob / 1,1,60,40 / 1,2,35,-20 / 2,1,80,55",
    "a column of games alone": "Game,Ann,Bob / 1,60,40 / 1,35,-20 / 2,80,55",
    "a column of sessions": "Id,Session,Ann,Bob / 1,1,60,40 / 2,1,35,-20 / 3,2,80,55",
    "side by side": "Ann,Bob,,Ann,Bob / 60,40,,15,70 / 35,-20,,90,5",
    "side by side, with other names": "Hand,Ann,Bob,,Hand,Cy,Dee / 1,60,40,,1,15,70",
    "a row for each game": "Date,Ann,Bob / 6/3/24,510,340 / 7/3/24,420,535 / 8/3/24,505,90",
    "side by side, with no hand numbers": "Ann,Bob,,Cy,Dee / 60,40,,15,70 / 35,-20,,90,5",
    "two short ones, with a break": "Ann,Bob / 160,40 / 50,90 / 15,5 /  / 80,155 / 20,70",
    "a heading in another language": "Ann,Bob / 160,40 / 50,90 / Zweites Spiel / 80,155",
    "one below another": "Ann,Bob / 260,40 / 250,90 /  / 80,255 / 20,270",
    "one below another, on its side": ",1,2 / Ann,60,35 / Bob,40,-20 / ,1,2 / Ann,80,5 / Bob,55,0",
}

REFUSED = [
    ("Ann +,Ann -,Bob +,Bob - / 70,1O,55,15", "Row 2, under Ann: “1O” is not a whole number"),
    ("Ann meld,Ann held,Ann net,Bob meld,Bob held,Bob net / 70,10,65,55,15,40", "“Ann meld” heads"),
    ("Ann,Bob,Win / 50,20,70", "“Win” heads a column of numbers"),
    ("Ann 20, 187, 150, 170 / Bob 40, 15, 90, 5", "Are “Ann 20” and “Bob 40” players"),
    ("Ann,Win / 50,50", "“Win” heads a column of numbers"),
    ("Hand;Ann;Bob / 1;400;20 / 2;600;5 / Total;1.050;25", "gives Ann a total of 1050"),
    ("Hand,Ann,Bob / 1,60,40 / 2,35,-20 / Total,9S,20", "gives Ann a total of “9S”"),
    ("Ann,Bob / 60,40 / 35,-20 / Winner: Bob", "speaks of “Bob” winning"),
    ("Ann,Bob / 60,40 / Target: 5", "Target can be from 50"),
    ("Ann,Cy,Us,Bob,Di / 60,40,100,5,50 / 35,-20,15,70,45 / 80,55,135,30,20", "“Us” seems to"),
    ("Name,Age,R1,R2 / Ann,71,60,35 / Bob,68,40,-20", "Column B could be a hand"),
    ("Hand,Ann,Bob / 1,60,40 / Kitty,500", "Row 3 could be a hand, or something else"),
    ("Ann,Bob / 60,40 / Game,2 / 80,55", "Row 3, under Ann"),
    ("Hand,Player,Score / 1,Ann,60 / 1,Bob,40 / 2,Ann,35 / 2,Bob,-20", "one score a row"),
    ("Player,Score / Ann,60 / Bob,40 / Ann,35 / Bob,-20", "one score a row"),
    ('Ann,Bob,Notes / 60,40,"oops / 35,-20,6" / 80,55', "Row 2 leaves a quotation mark open"),
    ("Ann,Bob,Cy / 60,40,12.5 / 35,-20,7.5", "Row 2, under Cy: “12.5” is not a whole number"),
    ("Ann,Bob,Cy / 60,40,45+ / 35,-20,20+5", "Row 2, under Cy"),
    ("Ann,Bob,Cy / 60,40,10 / 35,-20,out", "Row 3, under Cy"),
    ("Ann,Bob / 60,40 / 35 pts,20 pts", "Row 3, under Ann"),
    (",1,2 / Ann,60,3S / Bob,40,-20", "Column C, under Ann"),
    ("Ann  Bob / 60   40 /      75 / 115  5", "Row 3 is short of a score"),
    ("Ann,Bob / 80,25 / 205 +125,135 +110 / 350 +145,225 +90", "as well as its points"),
    ("Ann,Bob / 80,25 / 125-205,110-135 / 145-350,90-225", "as well as its points"),
    (",Ann,Bob / Games won,142,138", "counts games and not points"),
    ("Ann,Bob / 1 - 115,190 / 2 - 5,60 / 3 - 60,115 / 4 - 105,160", "as well as its points"),
    ("Ann,Bob / 80,40 / 65,110 / 45,90 / 110,70 / 210,230", "Row 6 could be a hand, or a total"),
    ("First to a thousand / Ann,Bob / 510,40", "Row 1: First to a thousand"),
    ("Ann (W),Bob / 200,190 / 150,160 / 155,170", "What are the players’ names"),
    ("Ann,Bob,Notes / 80,25,wrong way round / 25,10,", "Notes: wrong way round"),
    ("Ann,Bob,Notes / 80,25, / 25,10,Ann in the hole", "Notes: Ann in the hole"),
    ("Hand,Ann,Bob / 1,80,25,delete / 2,25,10", "Row 2: delete"),
    ("Hand,Ann (470),Bob / 1,80,25 / 2,25,10", "What are the players’ names"),
    ("Ann,Bob / 510,25 / Ann disqualified", "Row 3: Ann disqualified"),
    ("Ann,Bob / 80,25 / 205,135 / 350,165 / 510,+70", "some figures have a plus"),
    ("Ann,Bob / 80,25 / 205,135 / +220,+90", "some figures have a plus"),
    ("Game,Ann,Bob / 1,1,0 / 2,0,1 / 3,1,0 / Total,2,1", "If they count games won"),
    ("Ann,Bob / 80,25 / 205,135 / 350,225 / 510,-30", "What does each row show"),
    ("Running totals / Ann,Bob / 80,25 / 65,135 / 170,115 / 190,150", "What does each row show"),
    ("Ann,Bob / 80,25 / 25,10 / Bob was minus", "Row 4: Bob was minus"),
    ("Ann,Bob 🏆 / 80,25 / 25,110", "What are the players’ names"),
    ("Hand,Ann,Bob,In the hole / 1,180,25, / 2,40,10,Ann", "Row 3: In the hole: Ann"),
    ("Hand,Ann,Bob,Void / 1,80,25,FALSE / 2,25,10,TRUE", "Row 3: Void: TRUE"),
    ("Lowest score wins / Ann,Bob / 510,40", "Row 1: Lowest score wins"),
    ("Brackets = went out / Ann,Bob / (120),85", "Row 1: Brackets = went out"),
    ("Hand,Ann,Bob / 1,280,85 / 2,60,40 / 3,180,140 / Result,Lost,Won", "Row 5: Result, Lost, Won"),
    ("Hand,Gran Jo,Old Bob / 1,280,85 / 2,60,40 / 3,180,140 / Bob wins", "Row 5: Bob wins"),
    ("Hand,Ann,Bob / 1,80,25 / 2,205,135 / 3,350,225 / 4,510,0", "What does each row show"),
    ("Ann,Bob / 1412,1388", "add up many games"),
    ("Ann,,Bob / 80,,25 / 25,-,10 / 5,,5", "Row 3: -"),
    ("Ann,Bob / 80,25 / 205,135 / 350,225 / 410,290 / 60,70", "What does each row show"),
    ("Hand,Ann,Bob,Winner / 1,180,125,Ann / 2,125,210,Bob / 3,215,175,Bob", "Winner: Bob"),
    ("Hand,Ann,Bob,Dealer / 1,180,25,Ann / 2,25,10,Bob gets 50", "Dealer: Bob gets 50"),
    ("Hand,Ann,Bob, / 1,180,25, / 2,25,10,5 marks off Bob", "Row 3: 5 marks off Bob"),
    ("Hand,Ann,Bob / 1,510,25 / Total,510,25 / To go,490,975", "Row 4: To go"),
    ("Hand,Ann,Bob / 1,185,140 / 2,20,65 / 3 90", "Row 4: 3 90"),
    ("Year,Ann,Bob / 2015,142,138 / 2016,121,130 / Total,263,268", "If they count games won"),
    ("Wins,Ann,Bob / 1,42,38 / 2,61,70 / Total,103,108", "If they count games won"),
    ("Rummy-300 / Ann,Bob / 285,140 / 20,65", "The sheet mentions 300"),
    ("Three-round match / Ann,Bob / 185,140 / 20,65 / 5,80", "Row 1: Three-round match"),
    ("Ann,Bob / 120,85 / 215,195 / 365,255 / 510,3450", "Row 5 gives Bob 3.?[0-9]+ in one hand"),
    ("Year,Ann,Bob / 2019,42,38 / 2020,55,61", "If they count games won"),
    ("Mary Ann Bob / 60 40 / 35 -20", "stop short of “Bob”"),
    ("Hand,Ann,Bob,Cy / 60,40,10 / 35,-20,15", "stop short of “Cy”"),
    ("Hand,Ann bid,Ann made,Bob bid,Bob made / 1,70,10,55,15", "does not look like a player"),
    ("Ann,Bob / 510,20 / Winner,Bob", "speaks of “Bob” winning"),
    ("A,B,C,D,E,F,G,H,I / 11,22,35,41,57,60,78,83,90", "a hand can have 8"),
    ("Hand,Ann,Bob / 1,60,40 / Total,60,40 / Pair total,5,5", "who the partners were"),
]


def sheet(rows):
    return rows.replace(" / ", "\n")


@pytest.mark.parametrize("layout", CLEAR)
def test_what_the_sheet_proves_is_not_asked(layout):
    assert result(read(sheet(CLEAR[layout]))) == TOTALS


@pytest.mark.parametrize("layout", DOUBTFUL)
def test_what_it_only_suggests_is_asked_and_can_be_answered_right(layout):
    assert parse_sheet(sheet(DOUBTFUL[layout])).choices.open
    endings = every_ending(sheet(DOUBTFUL[layout]))
    assert TOTALS in [result(ending.game) for ending in endings if ending.game]


@pytest.mark.parametrize("layout", SEVERAL_GAMES)
def test_several_games_are_named_as_the_cause(layout):
    with pytest.raises(InputError, match="several games"):
        read(sheet(SEVERAL_GAMES[layout]))


@pytest.mark.parametrize(("rows", "sentence"), REFUSED)
def test_what_cannot_be_read_is_never_passed_over(rows, sentence):
    with pytest.raises(InputError, match=sentence):
        read(sheet(rows))


@pytest.mark.parametrize(
    "names",
    [
        ("Max", "Min"),
        ("Player 1", "Player 2"),
        ("Al Day", "Al Roe", "Jo Day"),
        ("Us", "Them"),
        ("Jo", "Joanna", "Al"),
    ],
)
def test_names_that_resemble_other_things_are_players(names):
    scores = ["60,35,80", "40,-20,55", "15,90,-5"][: len(names)]
    side = ["Hand,1,2,3", *(f"{name},{row}" for name, row in zip(names, scores, strict=True))]
    top = [",".join(cells) for cells in zip(*(row.split(",") for row in side), strict=True)]
    expected = dict(zip(names, (175, 75, 100), strict=False))
    assert result(read("\n".join(side))) == result(read("\n".join(top))) == expected


def test_every_choice_can_be_overruled():
    rows = sheet("Id,Ann,Bob,Cy / 201,60,40,5 / 202,35,-20,70 / 203,80,55,")
    names = {choice.label: choice.name for choice in parse_sheet(rows).choices.made}
    answers = {names["Id"]: "out", names["Ann"]: "out", "blanks": "zero", "holds": "running"}
    assert result(read(rows, **answers)) == {"Bob": 55, "Cy": 70}
    assert "Id" in result(parse_sheet(rows, **{names["Id"]: "player"}).game)
    square = sheet(",Mon,Tue / Ann,60,115 / Bob,40,35")
    assert result(read(square, names="side", holds="points")) == TOTALS
    assert result(read(square, names="top")) == {"Mon": 100, "Tue": 150}


def test_bare_numbers_over_the_names_can_be_answered_as_seats():
    text = sheet(",1,2 / Dealer,Ann,Bob / Ann,60,40 / Bob,35,-20 / Ann,80,55")
    asked = parse_sheet(text).choices.open[0]
    answered = parse_sheet(text, **{asked.name: "players"})
    assert not answered.choices.open
    assert result(answered.game) == TOTALS


@pytest.mark.parametrize(
    "rows",
    [
        *(
            f"{top} / Ann,60,35,80 / Bob,40,-20,55"
            for top in ("Dealer,Ann,Bob,Cy", "Deal,Ann,Bob,Cy", ",Bob,Cy,Ann", "Date,M,T,W")
        ),
        "Round,One,Two,Three / Ann,60,35,80 / Bob,40,-20,55",
        "Deal,A,B,C / Ann,60,35,80 / Bob,40,-20,55",
        ",Mon,Tue,Wed / Ann,60,35,80 / So far,60,95,175 / Bob,40,-20,55 / So far,40,20,75",
    ],
)
def test_a_sheet_that_could_run_either_way_is_asked_about(rows):
    with pytest.raises(InputError, match="with names down the side"):
        read(sheet(rows))
    assert result(parse_sheet(sheet(rows), names="side").game) == TOTALS


@pytest.mark.parametrize(
    "rows",
    [
        ",,1,2,3 / ,Dealer,Ann,Bob,Cy / 1,Ann,60,35,80 / 2,Bob,40,-20,55",
        ",1,2,3 / Dealer,Ann,Bob,Cy / 1. Ann,60,35,80 / 2. Bob,40,-20,55",
        ",1,2,3 / Dealer,Ann,Bob,Cy / 1.Ann,60,35,80 / 2.Bob,40,-20,55",
        ",1,2,3 / Dealer,Ann,Bob,Cy / 1 - Ann,60,35,80 / 2 - Bob,40,-20,55",
        ",,1,2,3 / Dealer,,Ann,Bob,Cy / 1st,Ann,60,35,80 / 2nd,Bob,40,-20,55",
    ],
)
def test_dealers_over_numbered_players_are_never_saved_as_the_players_unasked(rows):
    with pytest.raises(InputError, match="Are the columns the hands"):
        read(sheet(rows))
    asked = parse_sheet(sheet(rows)).choices.open[0]
    assert result(parse_sheet(sheet(rows), names="side", **{asked.name: "hands"}).game) == TOTALS


@pytest.mark.parametrize(
    "rows",
    [
        ",,Mon,Tue,Wed / 1,Ann,60,35,80 / 2,Bob,40,-20,55",
        "No,,Mon,Tue,Wed / 1,Ann,60,35,80 / 2,Bob,40,-20,55",
        "#,Dealer,Fri,Sat,Sun / 1,Ann,60,35,80 / 2,Bob,40,-20,55",
        ",,Mon,Tue,Wed / 2,Ann,60,35,80 / 1,Bob,40,-20,55 / ,Total,100,15,135",
        "Mon,Tue,Wed, / 60,35,80,Ann / 40,-20,55,Bob",
        "Dealer,Ann,Bob,Ann / 1. Ann,60,35,80 / 2. Bob,40,-20,55",
        ",Mon,Tue,Wed / 1st Ann,60,35,80 / 2nd Bob,40,-20,55",
        ",Mon,Tue,Wed / 1) Ann,60,35,80 / 2) Bob,40,-20,55",
    ],
)
def test_names_down_the_side_are_noticed_in_any_column_and_after_any_number(rows):
    with pytest.raises(InputError, match="Are “Ann” and “Bob” players"):
        read(sheet(rows))
    assert result(read(sheet(rows), names="side")) == TOTALS


def test_a_sixth_of_march_is_a_date_and_a_first_may_is_a_player():
    dated = ",Ann,Bob / 6 Mar,60,40 / 7 Januar,35,-20 / 3rd May 2025,80,55"
    assert result(read(sheet(dated), holds="points")) == TOTALS
    named = ",1,2,3 / 1. May,60,35,80 / 2. Janet,40,-20,55"
    assert result(read(sheet(named))) == {"May": 175, "Janet": 75}


@pytest.mark.parametrize(
    "rows",
    [
        "Hand,Dealt by,1,2 / 1,Ann,60,40 / 2,Bob,35,-20 / 3,Cy,80,55",
        "Round,Where,1,2 / 1,Leeds,60,40 / 2,York,35,-20 / 3,Hull,80,55",
        "No.,,1st,2nd / Hand,Ann,Ann,Bob / Game 1,Bob,60,40 / Game 2,Cy,35,-20 / Game 3,Ann,80,55",
        "#,1,2 / Hand,Ann,Bob / Aces,60,40 / Twos,35,-20 / Jacks,80,55",
    ],
)
def test_numbers_on_top_may_be_seats_and_not_hands(rows):
    with pytest.raises(InputError, match="with names down the side"):
        read(sheet(rows))
    endings = every_ending(sheet(rows), names="top")
    assert [175, 75] in [list(result(ending.game).values()) for ending in endings]


@pytest.mark.parametrize(
    "rows",
    [
        ",Ann,Bob / Threes,160,40 / Fours,135,-20 / Fives,215,55",
        ",Threes,Fours,Fives / Ann,160,135,215 / Bob,40,-20,55",
    ],
)
def test_the_direction_in_which_the_game_is_won_needs_no_question(rows):
    assert result(read(sheet(rows))) == {"Ann": 510, "Bob": 75}


def test_a_leader_whom_the_sheet_calls_the_winner_has_won_short_of_the_target():
    game = read(sheet("Finish: 10 pm / Hand,Ann,Bob / 1,160,40 / 2,145,-20 / Winner,Ann"))
    assert standings(game).winners == [1]


def test_a_total_with_a_thousands_point_is_checked_as_a_whole_number():
    rows = sheet("Target: 1000 / Hand;Ann;Bob / 1;400;20 / 2;600;-30 / Total;1.000;-10")
    assert result(read(rows)) == {"Ann": 1000, "Bob": -10}


def test_small_scores_before_the_names_are_not_taken_for_seats():
    rows = sheet("R1,R2,R3,Name / 60,35,2,Ann / 40,-20,1,Bob")
    assert result(read(rows)) == {"Ann": 97, "Bob": 21}


def test_a_missing_name_down_the_side_does_not_make_the_hands_players():
    with pytest.raises(InputError, match="Are “Ann” and the rows below it players"):
        read(sheet(",First,Second,Third / Ann,85,-20,130 / ,60,95,15"))
