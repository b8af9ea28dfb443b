local lunge = sgs.skill("lunge")

lunge:convert({ into = "slash", cards = { color = "black" } })
lunge:modify("cannot_respond", { card = { via = "lunge" } })
