-- Take on the health that the Pirate starts with.
sgs.skill("impersonate"):active({
  limit = "phase",
  run = function(me)
    local pirate = game:general("pirate")
    me:add_max_hp(pirate.max_hp - me.max_hp)
    me:set_hp(pirate.hp)
    me:add_shield(pirate.shield)
    me:gain_skill(pirate.skills)
  end,
})
