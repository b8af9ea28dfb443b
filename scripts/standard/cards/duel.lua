sgs.card("duel", {
  targets = { others = true },
  effect = function(me, aim)
    local asked, opponent = aim.target, me
    while aim:demand("slash", asked) do
      asked, opponent = opponent, asked
    end
    opponent:deal_damage(asked, 1)
  end,
})
