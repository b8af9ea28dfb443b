-- Skills that ask each kind of question.

local tinker = sgs.skill("tinker")

tinker:active({
  prompt = "rest",
  run = function(me)
    me:draw(1)
  end,
})

tinker:active({
  prompt = "toil",
  run = function(me)
    me:add_mark("grit", 1)
  end,
})

sgs.skill("ponder"):active({
  run = function(me)
    if me:confirm() then
      me:add_mark("grit", me:choose_option({ 1, -1 }))
    end
  end,
})

sgs.skill("hoard"):active({
  run = function(me)
    me:add_to_pile("stock", me:choose_cards({ count = 2, optional = true }))
  end,
})

sgs.skill("lash"):active({
  run = function(me)
    me:ask_use("slash")
  end,
})

sgs.skill("salvage"):convert({ into = "scrap", cards = { color = "black" } })

for _, id in ipairs({ "early", "late" }) do
  sgs.skill(id):on("phase_start", {
    phase = "finish",
    run = function(me)
      me:add_to_pile(id, game:peek(1))
    end,
  })
end

sgs.skill("duty", { compulsory = true }):on("phase_start", {
  phase = "finish",
  run = function(me)
    me:draw(1)
  end,
})

sgs.skill("herald", { compulsory = true }):on("game_start", {
  run = function(me)
    me:add_mark("grit", #me.hand)
  end,
})

sgs.skill("hush", { compulsory = true }):modify("skill_disabled", { whose = "other", skill = "bazhen" })
