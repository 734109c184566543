import { expect, it } from 'vitest';
import { decodeText } from './decode-text';

const utf8 = (text) => Buffer.from(text);
const little = (text) => Buffer.from(text, 'utf16le');
const big = (text) => little(text).swap16();
const bytes = (text) => Buffer.from(text, 'latin1');

// A lock's hash is taken from this text and its record names this encoding, so no row may ever change.
it.each([
  ['nothing', utf8(''), '', 'utf-8'],
  ['ASCII, keeping its line endings', utf8('a\r\nb\rc\n'), 'a\r\nb\rc\n', 'utf-8'],
  ['ASCII that looks like ISO-2022', utf8('a\x1b$Bb'), 'a\x1b$Bb', 'utf-8'],
  ['UTF-8 of one letter', utf8('é'), 'é', 'utf-8'],
  ['UTF-8 with one accent', utf8('Feature: Café\n'), 'Feature: Café\n', 'utf-8'],
  ['UTF-8 with one pound sign', utf8('Then the fee is £5\n'), 'Then the fee is £5\n', 'utf-8'],
  ['UTF-8 with a late accent', utf8(`${'a '.repeat(5000)}å`), `${'a '.repeat(5000)}å`, 'utf-8'],
  ['UTF-8 of other scripts', utf8('機能: Заказ 🙂'), '機能: Заказ 🙂', 'utf-8'],
  ['UTF-8 with a replacement character', utf8('a\ufffdb'), 'a\ufffdb', 'utf-8'],
  ['UTF-8 that quotes a charset', utf8('<meta charset="koi8-r">é'), '<meta charset="koi8-r">é', 'utf-8'],
  ['UTF-8 with a stray zero', utf8('Feature: a\0b'), 'Feature: a\0b', 'utf-8'],
  ['UTF-8 with a BOM', utf8('\ufeffCafé'), 'Café', 'utf-8'],
  ['UTF-8 with two BOMs', utf8('\ufeff\ufeffa'), '\ufeffa', 'utf-8'],
  ['UTF-16LE with a BOM', little('\ufeff機能: é🙂'), '機能: é🙂', 'utf-16le'],
  ['UTF-16BE with a BOM', big('\ufeff機能: é🙂'), '機能: é🙂', 'utf-16be'],
  ['UTF-16LE without a BOM', little('Feature: Fees\n'), 'Feature: Fees\n', 'utf-16le'],
  ['UTF-16BE without a BOM', big('Feature: Fees\n'), 'Feature: Fees\n', 'utf-16be'],
  ['UTF-16LE without a BOM, with one accent', little('Café'), 'Café', 'utf-16le'],
  ['UTF-16LE cut short', little('\ufeffab').subarray(0, 5), 'a\ufffd', 'utf-16le'],
  ['Windows-1252 of one letter', bytes('\xe9'), 'é', 'windows-1252'],
  ['Windows-1252 with one accent', bytes('Feature: Caf\xe9\n'), 'Feature: Café\n', 'windows-1252'],
  ['Windows-1252 with one Nordic letter', bytes('Gitt en s\xf8knad'), 'Gitt en søknad', 'windows-1252'],
  ['Windows-1252 with one pound sign', bytes('fee;\xa35'), 'fee;£5', 'windows-1252'],
  ['Windows-1252 beyond Latin-1', bytes('\x93\x805\x94 \x96 \x9f'), '“€5” – Ÿ', 'windows-1252'],
  ['the gaps in Windows-1252', bytes('\x81\x8d\x8f\x90\x9d'), '\x81\x8d\x8f\x90\x9d', 'windows-1252'],
  ['Windows-1252 behind a UTF-8 BOM', bytes('\xef\xbb\xbf\xe9'), 'ï»¿é', 'windows-1252'],
])('reads %s', (_, content, text, encoding) => {
  expect(decodeText(content)).toEqual({ text, encoding });
});
