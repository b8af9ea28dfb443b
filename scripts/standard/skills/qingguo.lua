sgs.skill("qingguo"):convert({ into = "jink", cards = { color = "black", from = "hand" } })
