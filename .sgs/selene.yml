# Generated: `sgs new --refresh` rewrites this file.
lua_versions: [luau]
globals:
  sgs.skill: { args: [{ type: "...", required: false }] }
  sgs.card: { args: [{ type: "...", required: false }] }
  sgs.mode: { args: [{ type: "...", required: false }] }
  sgs.option: { args: [{ type: "...", required: false }] }
  sgs.list: { args: [{ type: "...", required: false }] }
  game.players: { any: true }
  game.all_players: { any: true }
  game.current: { any: true }
  game.dying: { any: true }
  game.phase: { any: true }
  game.round: { any: true }
  game.mode: { any: true }
  game.draw_pile: { any: true }
  game.discard_pile: { any: true }
  game.card_names: { any: true }
  game.unused_generals: { any: true }
  game.option: { method: true, args: [{ type: "...", required: false }] }
  game.pile: { method: true, args: [{ type: "...", required: false }] }
  game.in_action_order: { method: true, args: [{ type: "...", required: false }] }
  game.general: { method: true, args: [{ type: "...", required: false }] }
  game.card: { method: true, args: [{ type: "...", required: false }] }
  game.tags: { method: true, args: [{ type: "...", required: false }] }
  game.enclosing: { method: true, args: [{ type: "...", required: false }] }
  game.history: { method: true, args: [{ type: "...", required: false }] }
  game.peek: { method: true, args: [{ type: "...", required: false }] }
  game.reveal: { method: true, args: [{ type: "...", required: false }] }
  game.move: { method: true, args: [{ type: "...", required: false }] }
  game.add_to_pile: { method: true, args: [{ type: "...", required: false }] }
  game.move_together: { method: true, args: [{ type: "...", required: false }] }
  game.create_card: { method: true, args: [{ type: "...", required: false }] }
  game.shuffle: { method: true, args: [{ type: "...", required: false }] }
  game.random: { method: true, args: [{ type: "...", required: false }] }
  game.raise: { method: true, args: [{ type: "...", required: false }] }
  game.end_phase: { method: true, args: [{ type: "...", required: false }] }
  game.end_turn: { method: true, args: [{ type: "...", required: false }] }
  game.offer_redraw: { method: true, args: [{ type: "...", required: false }] }
  game.check_victory: { method: true, args: [{ type: "...", required: false }] }
  game.end_game: { method: true, args: [{ type: "...", required: false }] }
  game.offer_generals: { method: true, args: [{ type: "...", required: false }] }
  game.deal_generals: { method: true, args: [{ type: "...", required: false }] }
  game.pick_generals: { method: true, args: [{ type: "...", required: false }] }
  game.generals: { method: true, args: [{ type: "...", required: false }] }
  game.add_generals: { method: true, args: [{ type: "...", required: false }] }
  game.take_general: { method: true, args: [{ type: "...", required: false }] }
  game.clear_generals: { method: true, args: [{ type: "...", required: false }] }
  game.mark: { method: true, args: [{ type: "...", required: false }] }
  game.add_mark: { method: true, args: [{ type: "...", required: false }] }
  game.set_mark: { method: true, args: [{ type: "...", required: false }] }
  game.recall: { method: true, args: [{ type: "...", required: false }] }
  game.remember: { method: true, args: [{ type: "...", required: false }] }
  assert: { any: true }
  bit32.arshift: { any: true }
  bit32.band: { any: true }
  bit32.bnot: { any: true }
  bit32.bor: { any: true }
  bit32.btest: { any: true }
  bit32.bxor: { any: true }
  bit32.byteswap: { any: true }
  bit32.countlz: { any: true }
  bit32.countrz: { any: true }
  bit32.extract: { any: true }
  bit32.lrotate: { any: true }
  bit32.lshift: { any: true }
  bit32.replace: { any: true }
  bit32.rrotate: { any: true }
  bit32.rshift: { any: true }
  error: { any: true }
  getmetatable: { any: true }
  ipairs: { any: true }
  math.abs: { any: true }
  math.acos: { any: true }
  math.asin: { any: true }
  math.atan: { any: true }
  math.atan2: { any: true }
  math.ceil: { any: true }
  math.clamp: { any: true }
  math.cos: { any: true }
  math.cosh: { any: true }
  math.deg: { any: true }
  math.e: { any: true }
  math.exp: { any: true }
  math.floor: { any: true }
  math.fmod: { any: true }
  math.frexp: { any: true }
  math.huge: { any: true }
  math.isfinite: { any: true }
  math.isinf: { any: true }
  math.isnan: { any: true }
  math.ldexp: { any: true }
  math.lerp: { any: true }
  math.log: { any: true }
  math.log10: { any: true }
  math.map: { any: true }
  math.max: { any: true }
  math.min: { any: true }
  math.modf: { any: true }
  math.nan: { any: true }
  math.noise: { any: true }
  math.phi: { any: true }
  math.pi: { any: true }
  math.pow: { any: true }
  math.rad: { any: true }
  math.random: { any: true }
  math.round: { any: true }
  math.sign: { any: true }
  math.sin: { any: true }
  math.sinh: { any: true }
  math.sqrt: { any: true }
  math.sqrt2: { any: true }
  math.tan: { any: true }
  math.tanh: { any: true }
  math.tau: { any: true }
  math.tointeger: { any: true }
  next: { any: true }
  pairs: { any: true }
  rawequal: { any: true }
  rawget: { any: true }
  rawlen: { any: true }
  rawset: { any: true }
  select: { any: true }
  setmetatable: { any: true }
  string.byte: { any: true }
  string.char: { any: true }
  string.endsWith: { any: true }
  string.find: { any: true }
  string.format: { any: true }
  string.gmatch: { any: true }
  string.gsub: { any: true }
  string.len: { any: true }
  string.lower: { any: true }
  string.match: { any: true }
  string.pack: { any: true }
  string.packsize: { any: true }
  string.rep: { any: true }
  string.reverse: { any: true }
  string.split: { any: true }
  string.startsWith: { any: true }
  string.sub: { any: true }
  string.unpack: { any: true }
  string.upper: { any: true }
  table.clear: { any: true }
  table.clone: { any: true }
  table.concat: { any: true }
  table.connect: { any: true }
  table.connectIfNeed: { any: true }
  table.contains: { any: true }
  table.create: { any: true }
  table.every: { any: true }
  table.filter: { any: true }
  table.find: { any: true }
  table.forEach: { any: true }
  table.foreach: { any: true }
  table.foreachi: { any: true }
  table.freeze: { any: true }
  table.getn: { any: true }
  table.indexOf: { any: true }
  table.insert: { any: true }
  table.insertIfNeed: { any: true }
  table.insertTable: { any: true }
  table.insertTableIfNeed: { any: true }
  table.isfrozen: { any: true }
  table.map: { any: true }
  table.maxn: { any: true }
  table.move: { any: true }
  table.pack: { any: true }
  table.random: { any: true }
  table.remove: { any: true }
  table.removeOne: { any: true }
  table.reverse: { any: true }
  table.shuffle: { any: true }
  table.simpleClone: { any: true }
  table.slice: { any: true }
  table.sort: { any: true }
  table.unpack: { any: true }
  tonumber: { any: true }
  tostring: { any: true }
  type: { any: true }
  unpack: { any: true }
  utf8.char: { any: true }
  utf8.charpattern: { any: true }
  utf8.codepoint: { any: true }
  utf8.codes: { any: true }
  utf8.len: { any: true }
  utf8.offset: { any: true }
  pcall: { any: true }
  print: { any: true }
  require: { any: true }
  xpcall: { any: true }
