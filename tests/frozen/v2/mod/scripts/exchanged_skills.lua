sgs.skill("retrain"):active({
  run = function(me)
    me:exchange_skills("buqu", { "jiuchi", "mashu" })
  end,
})
