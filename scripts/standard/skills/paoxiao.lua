sgs.skill("paoxiao", { compulsory = true }):modify("use_limit", { card = "slash", value = math.huge })
