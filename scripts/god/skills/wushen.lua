local wushen = sgs.skill("wushen", { compulsory = true })

wushen:modify("card_name", { card = { suit = "heart", zone = "hand" }, value = "slash" })
wushen:modify("card_range", { card = { name = "slash", suit = "heart" }, value = math.huge })
