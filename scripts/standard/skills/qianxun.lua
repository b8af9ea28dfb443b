sgs.skill("qianxun", { compulsory = true }):modify("cannot_be_targeted", { card = { "snatch", "indulgence" } })
