local PLANS = { "red", "black" }

sgs.skill("outwit"):active({
  limit = "phase",
  targets = { others = true },
  run = function(me, choice)
    local plan = me:choose_option(PLANS, { secret = true })
    local guess = choice.target:choose_option(PLANS, { secret = true })
    if plan ~= guess then
      me:draw(2)
    end
  end,
})
