local jinjiu = sgs.skill("jinjiu", { compulsory = true })

jinjiu:modify("card_name", { card = { name = "analeptic", zone = "hand" }, value = "slash" })
