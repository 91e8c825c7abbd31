"""One tournament on a real server, played by people who take 3 to 25 s to answer."""
