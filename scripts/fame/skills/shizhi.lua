sgs.skill("shizhi", { compulsory = true }):modify("card_name", {
  card = { name = "jink", zone = "hand" },
  when = function(me)
    return me.hp == 1
  end,
  value = "slash",
})
