sgs.skill("qicai", { compulsory = true }):modify("card_range", {
  card = { type = { "trick", "delayed_trick" } },
  value = math.huge,
})
