sgs.skill("bazhen", { compulsory = true }):modify("default_equipment", "eight_diagram")
