local qicai = sgs.skill("jie_qicai", { compulsory = true })

qicai:modify("card_range", { card = { type = { "trick", "delayed_trick" } }, value = math.huge })
qicai:modify("cannot_be_discarded", { card = { type = { "weapon", "armor", "treasure" }, zone = "equipment" } })
