sgs.skill("qixi"):convert({ into = "dismantlement", cards = { color = "black" } })
