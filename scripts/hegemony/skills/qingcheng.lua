sgs.skill("qingcheng"):active({
  discard = { type = "equipment" },
  targets = {
    others = true,
    where = function(_, target)
      return target.general and target.deputy
    end,
  },
  run = function(me, choice)
    local position = me:choose_option({ "main", "deputy" }, { prompt = "general_to_hide" })
    if position then
      choice.target:hide(position)
    end
  end,
})
