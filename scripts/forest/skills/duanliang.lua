local duanliang = sgs.skill("duanliang")

duanliang:convert({ into = "supply_shortage", cards = { color = "black", type = { "basic", "equipment" } } })
duanliang:modify("card_range", { card = "supply_shortage", value = 1 })
