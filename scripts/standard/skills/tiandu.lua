sgs.skill("tiandu"):on("judged", {
  card = { zone = "processing" },
  run = function(me, judgement)
    me:take(judgement.card)
  end,
})
