sgs.skill("onslaught", { compulsory = true }):on("card_used", {
  card = { "savage_assault", "archery_attack" },
  run = function(_, use)
    use:forbid_answers()
  end,
})
