local longdan = sgs.skill("longdan")

longdan:convert({ into = "jink", cards = { name = "slash", from = "hand" } })
longdan:convert({ into = "slash", cards = { name = "jink", from = "hand" } })
