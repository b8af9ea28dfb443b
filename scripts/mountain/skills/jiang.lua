sgs.skill("jiang"):on({ "target_specified", "became_target" }, {
  card = { "duel", "slash" },
  when = function(me, aim)
    -- Once per card, even with several targets or the same one twice.
    local first = aim.user == me and aim.first
      or aim == aim.use.aims:find(function(other)
        return other.target == me
      end)
    return first and (aim.card:is("duel") or aim.card.color == "red")
  end,
  run = function(me)
    me:draw(1)
  end,
})
