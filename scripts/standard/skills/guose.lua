sgs.skill("guose"):convert({ into = "indulgence", cards = { suit = "diamond" } })
