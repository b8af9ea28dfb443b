sgs.skill("dual_wield"):active({
  limit = "phase",
  run = function(me)
    local armored = me:slots("armor") > 0
    me:set_slots("armor", armored and 0 or 1)
    me:set_slots("weapon", armored and 2 or 1)
  end,
})
