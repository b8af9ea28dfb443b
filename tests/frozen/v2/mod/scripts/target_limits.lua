local function draw(me)
  me:draw(1)
end

sgs.skill("rounds"):active({
  limit = { count = 3, per = "turn" },
  target_limit = "turn",
  targets = { max = 2 },
  run = draw,
})

sgs.skill("first_cut", { compulsory = true }):on("damage_dealt", { target_limit = "turn", run = draw })

sgs.skill("onlooker", { compulsory = true }):on("damage_taken", {
  whose = "other",
  target_limit = { count = 2, per = "round" },
  run = draw,
})

sgs.skill("blame", { compulsory = true }):on("damage_taken", {
  whose = "any",
  target_limit = {
    per = "game",
    of = function(_, damage)
      return damage.source
    end,
  },
  run = draw,
})

sgs.skill("prod"):active({
  targets = 1,
  run = function(me, choice)
    me:deal_damage(choice.target, 1)
  end,
})

sgs.skill("look_back"):active({
  run = function(me)
    me.previous:draw(1)
  end,
})
