# <short|wide> says the first where a message is one line, and the second where it may have many.
# A wide newline ends a line or a list's item, and a wide tab ends a table's cell.
list:
  items: "{items}"
  between: "< · |\n>"
