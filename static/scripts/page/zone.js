// Tells the server this phone's time zone, so that "tonight" and "this year" are the phone's own.
const YEAR = 365 * 24 * 60 * 60;
const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const isSet = () => document.cookie.split("; ").includes(cookie);

if (!isSet()) {
  document.cookie = `${cookie}; path=/; max-age=${YEAR}; samesite=lax`;
  // The standings used another time zone. If cookies are refused, a reload would never end.
  if (isSet() && document.getElementById("tally")) location.reload();
}
