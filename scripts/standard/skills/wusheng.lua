sgs.skill("wusheng"):convert({ into = "slash", cards = { color = "red" } })
