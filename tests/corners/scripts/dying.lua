sgs.skill("relapse", { compulsory = true }):on("rescue_ended", {
  limit = "turn",
  run = function(me)
    me:lose_hp(1)
  end,
})

local function heal(_, event)
  event.player:recover(1)
end

sgs.skill("second_wind"):on("rescue_asked", { run = heal })
sgs.skill("first_aid"):on("dying", { whose = "any", run = heal })

sgs.skill("blood_dodge"):convert({ into = "jink", cards = { from = "hand" }, cost = { hp = 1 } })

sgs.skill("blood_parry"):on("card_needed", {
  card = "jink",
  cost = { hp = 1 },
  run = function(_, need)
    need:supply("jink")
  end,
})

sgs.skill("witness", { compulsory = true }):on("damage_taken", {
  whose = "any",
  when = function(_, damage)
    return damage.source == nil
  end,
  run = function(me)
    me:add_mark("accidents")
  end,
})

sgs.skill("onlooker", { compulsory = true }):on("card_used", {
  whose = "other",
  card = "jink",
  run = function(me)
    me:add_mark("jinks")
  end,
})
