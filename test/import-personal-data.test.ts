import { withoutPersonalData } from '../src/authoring/import/personal-data.js';

const said = (user) => withoutPersonalData({ turns: [{ user, calls: [] }] }).conversation.turns[0].user;
const digitsOf = (text) => text.replace(/\D/g, '');

test.each([
  ['Write to Ann.Lee+shop@mail.example.org.', /^Write to person\d{4}@example\.com\.$/],
  ["'o'neil@shop.test', _b@shop.test_", /^'person\d+@example\.com', _person\d+@example\.com_$/],
  ['邮箱是josé@café.test谢谢', /^邮箱是person\d+@example\.com谢谢$/],
  ['/reset?to=ann%40shop.test&x=1', /^\/reset\?to=person\d+%40example\.com&x=1$/],
  ['{"a":"Hi\\njos\\u00e9@shop.test","n":1.10}', /^\{"a":"Hi\\nperson\d+@example\.com","n":1\.10\}$/],
  ['(415) 555-2671 or 212.555.3456', /^\(4\d\d\) 555-01\d\d or 2\d\d\.555\.01\d\d$/],
  ['(415-555-2671)', /^\(4\d\d-555-01\d\d\)$/],
  ['415 555 2671 212 555 3456', /^4\d\d 555 01\d\d 2\d\d 555 01\d\d$/],
  ['1-800-555-2671x12 on 2024-05-20', /^1-8\d\d-555-01\d\dx12 on 2024-05-20$/],
  ['+44 (0)20 7946 0958 5 times', /^\+44 \(0\)2\d \d555 01\d\d 5 times$/],
  ['+4915123456789', /^\+491\d\d555010\d\d$/],
  ['0033 6 12 34 56 78', /^0033 6 \d\d 55 50 \d\d$/],
  ['Try 06.12.34.56.78 or 07911 123456', /^Try 06\.\d\d\.55\.50\.\d\d or 07\d\d5 5501\d\d$/],
  ['My phone number is 4155552671.', /^My phone number is 4\d\d55501\d\d\.$/],
  ['Call me on 555-2671', /^Call me on 5\d\d-55\d\d$/],
  ['4539 1488 0343 6467 12/27', /^4500 000\d \d{4} 6467 12\/27$/],
  ['In 2024 5425-2334-3010-9903', /^In 2024 5400-000\d-\d{4}-9903$/],
  ['3714 496353 98431', /^3700 00\d{4} \d8431$/],
  ['卡号4539148803436467', /^卡号4500000\d{5}6467$/],
  ['My card is 4539148803436468, mistyped', /^My card is 4500000\d{5}6468, mistyped$/],
])('replaces what is personal in %s', (text, expected) => {
  expect(said(text)).toMatch(expected);
});

test.each([
  'Order 4155552671, ticket 415-555-2671 and ORD-415-555-2671',
  'credit_card_4421486, HAT136, #4155552671, tracking number 4539148803436467',
  '2024-05-20 14:30:00+01:00, 05.06.2024 1430, 01-02-2024 10, call me on 2024-05-20',
  '$1,234,567.89, 1 234 567 €, +1234567.89, the phone costs 1299000, 250+4155552671',
  '1715785200000, 20240515150000, 0.4539148803436467, 1234567890123456, +37.7749295',
  '192.168.100.200, 94107-1234, ISBN 0-306-40615-2, 550e8400-e29b-41d4-a716-446655440000',
  'logo@2x.png, left-pad@1.3.0, @team',
])('leaves %s alone', (text) => {
  expect(said(text)).toBe(text);
});

test('a value gets one stand-in however it is written, and wherever', () => {
  const call = {
    name: 'update',
    arguments: { email: 'ann@shop.test', mobilePhone: '+14155552671', card: 4539148803436467, orderId: 2125553456 },
    result: { 'ann@shop.test': { phones: [{ number: 4155552671 }] } },
  };
  const turns = [
    { user: 'ANN@shop.test 4155552671 4539-1488-0343-6467', calls: [call], answer: 'Done: (415) 555-2671' },
  ];
  const [turn] = withoutPersonalData({ turns }).conversation.turns;
  const [email, phone, card] = turn.user.split(' ');

  expect(turn.user).not.toMatch(/ann|2671|1488/i);
  expect(digitsOf(turn.answer)).toBe(phone);
  expect(turn.calls).toEqual([
    {
      name: 'update',
      arguments: { email, mobilePhone: `+1${phone}`, card: Number(digitsOf(card)), orderId: 2125553456 },
      result: { [email]: { phones: [{ number: Number(phone) }] } },
    },
  ]);
  expect(said('Another day: ann@shop.test')).toContain(email);
});

test('bare digits are a phone number when one was asked for', () => {
  const turns = [
    { user: 'Hello', answer: 'What is your phone number?', calls: [] },
    { user: "Sure, it's 4155552671", calls: [] },
  ];
  expect(withoutPersonalData({ turns }).conversation.turns[1].user).toMatch(/ 4\d\d55501\d\d$/);
});

test.each([
  ['e-mail addresses', (n) => `a${n}@shop.test`],
  ['phone numbers', (n) => `415-555-${1000 + n}`],
  ['card numbers', (n) => `card 4539 1488 ${1000 + n} 6467`],
])('2,000 %s get 2,000 stand-ins', (_, make) => {
  const originals = Array.from({ length: 2000 }, (_, n) => make(n));
  const replaced = said(originals.join('\n')).split('\n');
  expect(new Set([...replaced, ...originals]).size).toBe(4000);
});

test.each([
  ['Please charge my order to 4012888888881881', /^Please charge my order to 4000000\d{5}1881$/],
  ['send the code to 212-867-5309', /^send the code to 2\d\d-555-01\d\d$/],
])('a number that something is sent to is not its id: %s', (text, expected) => {
  expect(said(text)).toMatch(expected);
});

describe('what a tool labels as a name, an address or a birth date', () => {
  const after = (result, user, name = 'lookup') =>
    withoutPersonalData({ turns: [{ user, calls: [{ name, result }], answer: user }] }).conversation.turns[0];
  const SAID =
    "I'm zora quillfeather (zora_quillfeather_12), born April 5th, 1990. Send Ms QUILLFEATHER's parcel to 12 Larch Street, 62704.";

  test.each([
    [
      'nested fields',
      {
        name: { first_name: 'Zora', last_name: 'Quillfeather' },
        address: { address1: '12 Larch St', zip: 62704 },
        dob: '1990-04-05',
      },
    ],
    [
      'whole values',
      {
        customer: {
          name: 'Zora Quillfeather',
          shippingAddress: '12 Larch St, Springfield, IL 62704',
          dateOfBirth: '04/05/1990',
        },
      },
    ],
    [
      'JSON text',
      JSON.stringify([
        { name: 'Zora Quillfeather', street: '12 Larch Street', postalCode: '62704', birthday: 'April 5, 1990' },
      ]),
    ],
    ['a Python dict', "{'name': 'Zora Quillfeather', 'street': '12 Larch St', 'zip': 62704, 'dob': '1990-04-05'}"],
    ['lines', 'Name: Zora Quillfeather\nAddress: 12 Larch St, Springfield 62704\nDate of birth: 5 April 1990'],
  ])('is replaced everywhere, from %s', (_, result) => {
    const turn = after(result, SAID);

    expect(JSON.stringify(turn)).not.toMatch(/zora|quillfeather|larch|62704|april|04.05/i);
    expect(turn.answer).toMatch(
      /^I'm (name\d+) (name\d+) \(\1_\2_12\), born January 1st, 1990\. Send Ms NAME\d+'s parcel to \d+ Example Street, 9\d{4}\.$/,
    );
  });

  test('leaves products, other addresses and ordinary words alone', () => {
    const result = {
      first_name: 'Will',
      last_name: 'Long',
      items: [{ name: 'Desk Lamp' }],
      ip_address: 'host 7',
      user_id: 'u 1',
    };

    const { user, calls } = after(result, 'Will the Desk Lamp take long? Thanks Will. Regards, Will Long');

    expect(user).toMatch(/^Will the Desk Lamp take long\? Thanks Name\d+\. Regards, Name\d+ Name\d+$/);
    expect(calls[0].result).toEqual({
      ...result,
      first_name: expect.stringMatching(/^Name/),
      last_name: expect.stringMatching(/^Name/),
    });
  });
});
