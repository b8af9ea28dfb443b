local blockade = sgs.skill("blockade", { compulsory = true })
local red_cards = { whose = "other", my_turn = true, card = { color = "red" } }

blockade:modify("cannot_respond", red_cards)
blockade:modify("cannot_discard", red_cards)
