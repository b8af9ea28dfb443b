sgs.skill("crossbow", { compulsory = true }):modify("use_limit", { card = "slash", value = math.huge })
