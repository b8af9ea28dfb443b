sgs.skill("kanpo"):convert({ into = "nullification", cards = { color = "black", from = "hand" } })
