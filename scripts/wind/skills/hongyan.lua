sgs.skill("hongyan", { compulsory = true }):modify("card_suit", { card = { suit = "spade" }, value = "heart" })
