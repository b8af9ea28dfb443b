sgs.skill("jijiu"):convert({ into = "peach", cards = { color = "red" }, my_turn = false })
