sgs.card("supply_drop", {
  targets = {
    where = function(_, target)
      return target.wounded
    end,
  },
  -- {{Runs for each target, unless a Nullification offsets it.|对每个目标执行一次，被【无懈可击】抵消时除外。}}
  effect = function(_, aim)
    aim.target:recover(1)
    aim.target:draw(1)
  end,
})
