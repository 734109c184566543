$gateTop = '.'; $gateTop = {{top}};
$global:LASTEXITCODE = 1; node ($gateTop + '/{{script}}') hook;
if ($LASTEXITCODE -eq 2) { exit 2 }; if ($LASTEXITCODE) { '{{warning}}' };
exit 0
