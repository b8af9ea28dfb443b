sgs.card("known_both", {
  targets = { others = true },
  effect = function(me, aim)
    local target = aim.target
    local options = sgs.list(target.hand_size > 0 and { "hand" } or {}):with(target.hidden)
    local chosen = #options > 0 and me:choose_option(options, { prompt = "look_at" })
    if chosen == "hand" then
      target:show(target.hand, me)
    elseif chosen then
      me:look_at_general(target, chosen)
    end
  end,
})
