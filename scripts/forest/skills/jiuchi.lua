sgs.skill("jiuchi"):convert({ into = "analeptic", cards = { suit = "spade", from = "hand" } })
