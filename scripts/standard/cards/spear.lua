sgs.skill("spear"):convert({ into = "slash", cards = { count = 2, from = "hand" } })
