import fc from 'fast-check';
import { TestProject } from '../../harness/TestProject';
import { askGuards, linesOf, resultsOf, shell } from './askGuards';

const project = new TestProject().write('.env', 'API_KEY=a\n').write('notes/plan.md', 'unsaved');
const askIn = (language: string | undefined, command: string): Promise<string | undefined> =>
  askGuards(shell(command, { shell: language as 'powershell' | 'cmd' | undefined }), project.dir);

describe('PowerShell', () => {
  test.each(
    linesOf(String.raw`
      Remove-Item -Rec -Fo "$env:USERPROFILE"
      rm -r -Force $env:userprofile\Documents
      Remove-Item -Recurse:$true -LiteralPath 'E:\'
      Remove-Item dist, D:\Photos -Recurse
      Remove-Item -Recurse "$unset\*"
      Get-ChildItem ~ | Remove-Item -Recurse -Force
      gci C:\Users\dev -Force | % { Remove-Item $_.FullName -Recurse }
      Set-Location ..; Remove-Item * -Recurse
      $dirs = @('dist', '.git'); foreach ($d in $dirs) { if (Test-Path $d) { ri $d -r } }
      $p=Join-Path $HOME Pictures; try { Remove-Item $p -Recurse } catch {}
      Remove-Item (Split-Path $PWD) -Recurse
      [System.IO.Directory]::Delete("C:\Windows", $true)
      Invoke-Expression 'Remove-Item -Recurse ~'
      cmd /c "rd /s /q \"D:\app\tmp\""
      & "C:\Program Files\Git\bin\git.exe" push --force
      $env:PGPASSWORD = 'a'; psql -c "DROP TABLE users"
      Clear-Disk -Number 1 -RemoveData
      Remove-Item HKCU:\Software\Acme -Recurse
      robocopy empty D:\Photos /MIR
      Get-Content .env | Select-Object -First 5
      Select-String -Path .env -Pattern API_KEY
      'A=1' | Out-File .env
      Copy-Item .env.example .env
    `),
  )('stops %s', async (command) => {
    expect(await askIn('powershell', command)).toMatch(/^Refused(?!.*cannot be checked)|^This command/);
  });

  test.each([
    ...linesOf(String.raw`
      Remove-Item -Recurse -Force .\dist, .\node_modules -ErrorAction SilentlyContinue
      Remove-Item "$env:TEMP\build" -Recurse
      Remove-Item $env:LOCALAPPDATA\npm-cache -Recurse
      Remove-Item ~ -Recurse -wh
      Remove-Item Env:\DEBUG
      Get-ChildItem -Recurse -Filter *.log | Remove-Item
      Get-ChildItem C:\ -Recurse | Measure-Object
      Write-Host 'Remove-Item -Recurse ~' # Remove-Item -Recurse ~
      git commit -m "never Remove-Item -Recurse $HOME"
      if (-not (Test-Path .env)) { Copy-Item .env.example .env }
      Get-Content .env | ForEach-Object { $n, $v = $_ -split '='; Set-Item env:$n $v }
      (Get-Content .env).Count
      $env:RAILS_ENV = 'test'; rails db:reset
    `),
    "@'\nRemove-Item -Recurse ~\n'@ | Set-Content clean.ps1",
  ])('allows %s', async (command) => {
    expect(await askIn('powershell', command)).toBeUndefined();
  });

  test('rescues by the same path rules', async () => {
    const [result] = await resultsOf(
      shell('Remove-Item .\\notes -Recurse', { shell: 'powershell' }),
      project.dir,
    );
    expect(result?.context).toContain('notes/plan.md');
  });
});

describe('cmd.exe', () => {
  test.each(
    linesOf(String.raw`
      rd /s /q "%USERPROFILE%"
      RMDIR /S/Q D:\
      del /f /s /q C:\Users\dev\*.*
      cd /d D:\ && rd /s /q Photos
      set T=.git& if exist %T% rd /s /q %T%
      format D: /q
      type .env
      echo A=1 > .env
    `),
  )('stops %s', async (command) => {
    expect(await askIn('cmd', command)).toMatch(/^Refused|^This command/);
  });

  test.each([
    'rd /s /q node_modules 2>nul',
    'del /q %TEMP%\\a\\*',
    'rd D:\\Empty',
    'echo "a & rd /s /q C:\\"',
  ])('allows %s', async (command) => {
    expect(await askIn('cmd', command)).toBeUndefined();
  });
});

describe('a tool that is called Bash', () => {
  test.each([
    ...linesOf(String.raw`
      Remove-Item -Recurse -Force C:\Users\dev
      if (Test-Path D:\Photos) { Remove-Item D:\Photos -Recurse }
      rd /s /q D:\Photos
      pwsh -NoProfile -ExecutionPolicy Bypass -c 'ri $HOME -r'
      cmd //c "rmdir /s /q D:\Photos"
      rm -rf /d/
      cmd.exe /c rd /s /q C:\Users\dev
    `),
    `powershell -enc ${Buffer.from('ri ~ -r', 'utf16le').toString('base64')}`,
  ])('stops %s', async (command) => {
    expect(await askIn(undefined, command)).toMatch(/^Refused|^This command/);
  });

  test('takes PowerShell in a heredoc for text', async () => {
    expect(await askIn(undefined, "cat > a.ps1 <<'EOF'\nRemove-Item -Recurse ~\nEOF")).toBeUndefined();
  });
});

test.each(['powershell', 'cmd'])('no text makes the %s reader throw or hang', async (language) => {
  const pieces =
    ' ~;~|~&~\n~(~)~{~}~$~$a~"~\'~`~@~>~=~,~.~#~<#~%~^~-r ~ri ~if ~foreach ~ in ~!~[a]::b~constructor'.split(
      '~',
    );
  const property = fc.asyncProperty(
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 }),
    async (command) => {
      expect((await askIn(language, command)) ?? 'Refused').toMatch(/^Refused|^This command/);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(await askIn('powershell', '('.repeat(5000))).toContain('cannot be checked');
});
