stakes:
  host_limit: "Friendly, as one of them has had today's three rated duels against guests from their own address."
