sgs.skill("huoji"):convert({ into = "fire_attack", cards = { color = "red", from = "hand" } })
