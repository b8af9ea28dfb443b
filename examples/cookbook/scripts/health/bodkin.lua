sgs.skill("bodkin", { compulsory = true }):modify("ignore_shield", { card = "slash" })
