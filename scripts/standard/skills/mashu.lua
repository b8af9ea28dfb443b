sgs.skill("mashu", { compulsory = true }):modify("distance_to_others", -1)
