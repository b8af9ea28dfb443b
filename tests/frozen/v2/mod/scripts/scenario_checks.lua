-- Skills for the scenarios that set up and check what scripts keep.

local keepsake = sgs.skill("keepsake")

local roomy = keepsake:effect("roomy"):modify("hand_limit", 2)

keepsake:active({
  limit = { count = 1, per = "round" },
  run = function(me)
    local rival = me.others[1]
    me:remember("spent", true)
    me:remember("rival", rival, { visible = me })
    me:remember("diary", { mood = "calm", sums = { 1, 2.5 }, token = me.hand[1] }, { lasts = "turn" })
    me:remember("debt", 2, { about = rival })
    game:remember("season", "winter")
    game:add_mark("winters")
    me:arm(roomy, { lasts = "turn" })
    game:raise("kept", me)
  end,
})

sgs.skill("reckoning"):active({
  when = function(me)
    return me:recall("rival") ~= nil
  end,
  run = function(me)
    local rival = me:recall("rival")
    rival:lose_hp(me:recall("debt", rival))
    me:discard(me:recall("diary").token)
  end,
})
