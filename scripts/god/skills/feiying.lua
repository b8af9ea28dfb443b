sgs.skill("feiying", { compulsory = true }):modify("distance_from_others", 1)
