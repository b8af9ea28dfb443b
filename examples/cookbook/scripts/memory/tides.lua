local tides = sgs.skill("tides")

tides:active({
  limit = "phase",
  run = function(me)
    local ebbing = me:recall("ebbing")
    me:remember("ebbing", not ebbing)
    if not ebbing then
      me:draw(2)
    elseif me:ask_discard(1) then
      me:recover(1)
    end
  end,
})

tides:modify("skill_text", {
  skill = tides,
  value = function(me)
    return me:recall("ebbing") and "tides_ebb" or "tides_flow"
  end,
})
