sgs.skill("jixi"):convert({ into = "snatch", cards = { pile = "field" } })
