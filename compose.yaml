services:
  scorekeeper:
    build: .
    restart: unless-stopped
    ports:
      - "8500:8500"
    volumes:
      - data:/data
    # Each of these is passed on if it is set in the shell, or in a file named .env.
    environment:
      - SCOREKEEPER_PUBLIC_URL
      - SCOREKEEPER_PROXIES

volumes:
  data:
