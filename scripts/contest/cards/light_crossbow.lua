sgs.skill("light_crossbow", { compulsory = true }):modify("use_limit", { card = "slash", value = 3 })
