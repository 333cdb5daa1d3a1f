-- Two nights in a database of version 1, to be read after results/schema.sql. Every release must
-- open this, so it never changes. Its text holds what would break out of HTML, XML or a shell.
PRAGMA application_id = 0x4d415359;
PRAGMA user_version = 1;

INSERT INTO campaign VALUES
  ('c1', 'monday', 'fuzz', '1', '{}', NULL, NULL, '0.1.0', '22.1.0', '4.8.12',
   '2026-01-05T01:00:00.000000Z', 2, 1, 60, 60, 900, 800, 3, 4, '{}'),
  ('c2', 'tuesday', 'fuzz', '2', '{}', 0, 1, '0.1.0', '22.1.8', '4.8.12',
   '2026-01-06T01:00:00.000000Z', 2, 1, 60, 60, 950, 850, 3, 4, '{}');
INSERT INTO progress VALUES ('c1', 60, 800, 3, 2), ('c2', 30, 400, 2, 1), ('c2', 60, 850, 3, 2);
INSERT INTO pattern_count VALUES
  ('c2', 'Swap<T>', 90, 40, 0, 0), ('c2', 'Crashy', 50, 5, 5, 0), ('c2', 'Lenient', 9, 9, 0, 0),
  ('c2', 'Idle', 7, 0, 0, 0), ('c2', 'Sound', 8, 8, 8, 0);
INSERT INTO proof VALUES
  ('Sound', 'c2', '2026-01-06T01:01:00.000000Z', 'bounded', 'ranks up to 2', '[]', '{}');

INSERT INTO finding (id, pattern, kind, root_op) VALUES
  ('aaaa11111111', 'Swap<T>', 'wrong-value', 'linalg.transpose'),
  ('aaaa22222222', 'Crashy', 'crash', 'arith.shli'),
  ('bbbb33333333', 'Lenient', 'wrong-value', 'arith.select');
INSERT INTO sighting VALUES
  ('aaaa22222222', 'c1', 5, '2026-01-05T01:00:01.000000Z', '2026-01-05T01:00:50.000000Z'),
  ('bbbb33333333', 'c1', 600, '2026-01-05T01:00:02.000000Z', '2026-01-05T01:00:50.000000Z'),
  ('bbbb33333333', 'c2', 400, '2026-01-06T01:00:02.000000Z', '2026-01-06T01:00:50.000000Z'),
  ('aaaa11111111', 'c2', 40, '2026-01-06T01:00:03.000000Z', '2026-01-06T01:00:50.000000Z');

INSERT INTO variant VALUES
  ('aaaa11111111', 'linalg.transpose', '[]', '0', 'c2', 1, 'confirmed', 'it differs',
   'result 0 differs at [0, 1]', '{"patterns":"canonicalization"}', '',
'func.func @f(%a: tensor<2x2xi8>) -> tensor<2x2xi8> attributes {x = "</script><!--<script>alert(1)"} {
  %0 = linalg.transpose ins(%a : tensor<2x2xi8>) outs(%a : tensor<2x2xi8>) permutation = [1, 0]
  return %0 : tensor<2x2xi8>
}',
'func.func @f(%a: tensor<2x2xi8>) -> tensor<2x2xi8> attributes {x = "</script><!--<script>alert(1)"} {
  return %a : tensor<2x2xi8>
}',
   '{"arguments": [{"name": "%a", "type": "tensor<2x2xi8>", "shape": [2, 2], "values": ["1", "2", "3", "poison"]}],
     "before": [{"name": "result 0", "type": "tensor<2x2xi8>", "shape": [2, 2], "values": ["1", "3", "2", "poison"]}],
     "after": [{"name": "result 0", "type": "tensor<2x2xi8>", "shape": [2, 2], "values": ["1", "2", "3", "4"]}],
     "difference": {"place": "result 0", "position": [0, 1], "before": "3", "after": "2"}}'),
  ('aaaa11111111', 'tensor.empty linalg.transpose', '[]', '1', 'c2', 2, NULL, NULL, 'another form',
   '{"patterns":"canonicalization"}', 'the second program', NULL, NULL, NULL),
  ('aaaa22222222', '', '[]', '0', 'c1', NULL, NULL, NULL, 'it crashed & "burned"',
   '{"tool":"some-opt --flag"}', 'func.func @f() { return }', NULL, NULL, NULL),
  ('bbbb33333333', 'arith.select', '["poison-input"]', '1', 'c1', 1, NULL, NULL, 'it is poison',
   '{"patterns":"no-such-set"}', 'func.func @f() { return }', NULL, NULL, NULL);

INSERT INTO event VALUES
  ('e1', 'aaaa11111111', '2026-01-06T09:00:00.000000Z', 'tester', '22.1.8', 'reported',
   'javascript:alert(1)', NULL, '</script><img src=x onerror="window.broken=1">');
