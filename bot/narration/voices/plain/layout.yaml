# <short|wide> says the first where a message is one line, and the second where it may have many.
# In a list, a wide newline ends an item and a wide tab ends a table's cell.
list:
  items: "{items}"
  between: "< · |\n>"
