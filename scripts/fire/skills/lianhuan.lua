sgs.skill("lianhuan"):convert({ into = "iron_chain", cards = { suit = "club", from = "hand" } })
