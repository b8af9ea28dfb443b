sgs.card("await_exhausted", {
  targets = {
    auto = "all",
    where = function(me, target)
      return target == me or me:is_ally(target)
    end,
  },
  effect = function(_, aim)
    aim:remember("drew", true)
    aim.target:draw(2)
  end,
  finish = function(_, use)
    for _, aim in ipairs(use.aims) do
      if aim:recall("drew") ~= nil then
        aim:remember("drew", nil)
        aim.target:ask_discard({ count = 2, prompt = "discard_after_rest" })
      end
    end
  end,
})
