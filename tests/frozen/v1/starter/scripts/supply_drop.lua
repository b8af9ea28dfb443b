sgs.card("supply_drop", {
  targets = {
    where = function(_, target)
      return target.wounded
    end,
  },
  -- Runs for each target, unless a Nullification offsets it.
  effect = function(_, aim)
    aim.target:recover(1)
    aim.target:draw(1)
  end,
})
