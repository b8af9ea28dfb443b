sgs.skill("jianxiong"):on("damage_taken", {
  card = { zone = "processing" },
  run = function(me, damage)
    me:take(damage.card)
  end,
})
